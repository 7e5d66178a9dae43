"""Home Assistant on loopback with nothing that discovers or phones home. Prints a long-lived token.

Usage: run_home_assistant.py FOLDER PORT
"""
import asyncio
import datetime
import sys

from homeassistant import auth, bootstrap, config, config_entries, core, loader, setup
from homeassistant.helpers import recorder

INTEGRATIONS = "http", "api", "recorder", "history", "rest_command", "automation"


async def start(folder, port):
    home = core.HomeAssistant(folder)
    home.config.skip_pip = True
    loader.async_setup(home)
    yaml = {name: {} for name in INTEGRATIONS if name != "automation"}
    yaml |= await config.async_hass_config_yaml(home)
    yaml["http"] = {"server_host": "127.0.0.1", "server_port": port}
    home.config_entries = config_entries.ConfigEntries(home, yaml)
    await bootstrap.async_load_base_functionality(home)
    home.auth = await auth.auth_manager_from_config(home, [], [])
    recorder.async_initialize_recorder(home)
    for name in INTEGRATIONS:
        assert await setup.async_setup_component(home, name, yaml), f"{name} did not start"
    return home


async def main():
    home = await start(sys.argv[1], int(sys.argv[2]))
    owner = await home.auth.async_create_user("owner", group_ids=["system-admin"])
    grant = await home.auth.async_create_refresh_token(
        owner, client_name="lifestream", token_type="long_lived_access_token",
        access_token_expiration=datetime.timedelta(days=1))
    home.bus.async_listen_once("homeassistant_started",
                               lambda _: print(home.auth.async_create_access_token(grant), flush=True))
    await home.async_run()


asyncio.run(main())
