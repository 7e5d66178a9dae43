import { tabbedScreen } from '../parts/tabs.js';
import { openRules } from '../rules/panel.js';
import { openWebhooks } from '../webhooks/panel.js';
import { openDevices } from './devices.js';
import { openExport } from './export.js';
import { openGeneral } from './general.js';
import { openHealth } from './health.js';
import { openImport } from './import.js';
import { openTags } from './tags.js';

export const open = tabbedScreen('Settings', {
  general: ['General', openGeneral],
  import: ['Import', openImport],
  export: ['Export', openExport],
  devices: ['Devices', openDevices],
  tags: ['Tags', openTags],
  rules: ['Rules', openRules],
  webhooks: ['Webhooks', openWebhooks],
  health: ['Health', openHealth],
});
