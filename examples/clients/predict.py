"""python predict.py: a batch of facts, with the standard library alone."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url = os.environ.get("HMN_URL", "http://127.0.0.1:8000")
headers = {"Content-Type": "application/json", "X-API-Key": os.environ.get("HMN_API_KEY", "")}
cases = [
    {
        "id": "1",
        "fact": "被告人饮酒后驾驶小型轿车，被民警查获，其血液中乙醇含量为185毫克/100毫升。",
    },
    {"id": "2", "fact": "被告人翻窗进入被害人家中，窃得现金人民币5000元。"},
]

request = Request(f"{url}/v1/predict/batch", json.dumps({"cases": cases}).encode(), headers)
try:
    with urlopen(request, timeout=60) as response:
        results = json.load(response)["results"]
except HTTPError as problem:
    sys.exit(f"{problem.code}: {problem.read().decode()}")

for result in results:
    if "error" in result:
        print(result["id"], "failed:", result["error"]["message"])
        continue
    for law in result["laws"]:
        for article in law["articles"]:
            print(result["id"], article["citation"], article["score"])
    for warning in result["warnings"]:
        print(result["id"], "warning:", warning["message"])
