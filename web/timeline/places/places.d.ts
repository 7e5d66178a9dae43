type Spot = [latitude: number, longitude: number];

interface NamedPlace {
  subject_id: string;
  name: string;
  latitude: number;
  longitude: number;
  radius: number;
}

interface LegTimes {
  since: string;
  until: string;
  began_earlier: boolean;
  goes_on: boolean;
}
interface Stay extends LegTimes {
  kind: 'stay';
  latitude: number;
  longitude: number;
  name: string | null;
  place_subject_id: string | null;
}
interface Journey extends LegTimes {
  kind: 'journey';
  metres: number;
  path: Spot[];
}
type Leg = Stay | Journey;
