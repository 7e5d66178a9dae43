import { tabbedScreen } from '../parts/tabs.js';
import { openDays } from './days/screen.js';
import { openEvents } from './events.js';
import { openTemperature } from './temperature.js';
import { openTodos } from './todos.js';

export const open = tabbedScreen('Timeline', {
  days: ['Days', openDays],
  events: ['Events', openEvents],
  temperature: ['Temperature', openTemperature],
  todos: ['Todos', openTodos],
});
