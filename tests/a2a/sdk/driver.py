"""Runs calls through one generation of the official SDK, in that SDK's own interpreter.

Usage: driver.py MODULE URL TRANSPORT. Each line in is {"do": method, "token": …, arguments}; each line out is its
result, in the same shape for both generations, or {"raised": what the client raised}.
"""

import asyncio
import importlib
import json
import sys


async def main(module, url, transport):
    sdk = importlib.import_module(module)
    agents = {}
    while line := await asyncio.to_thread(sys.stdin.readline):
        arguments = json.loads(line)
        method, token = arguments.pop("do"), arguments.pop("token")
        if token not in agents:
            agents[token] = await sdk.Agent.connect(url, transport, token)
        try:
            result = await getattr(agents[token], method)(**arguments)
        except sdk.ERRORS as error:
            result = {"raised": sdk.describe(error)}
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
