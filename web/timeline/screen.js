import { tabbedScreen } from '../parts/tabs.js';
import { openCalendar } from './calendar/screen.js';
import { openDays } from './days/screen.js';
import { openEvents } from './events.js';
import { openListens } from './listens/screen.js';
import { openMeasurements } from './measurements/screen.js';
import { openPlaces } from './places/screen.js';
import { openTodos } from './todos.js';

const openTab = tabbedScreen('Timeline', {
  days: ['Days', openDays],
  events: ['Events', openEvents],
  measurements: ['Measurements', openMeasurements],
  listens: ['Music', openListens],
  places: ['Places', openPlaces],
  calendar: ['Calendar', openCalendar],
  todos: ['Todos', openTodos],
});

/** @type {OpenScreen} */
export const open = (main, signal, tab) => openTab(main, signal, tab === 'temperature' ? 'measurements' : tab);
