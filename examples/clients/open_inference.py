"""python triton.py: the Open Inference Protocol. Needs: pip install 'tritonclient[http]'."""

import json
import os

import numpy as np
from tritonclient.http import InferenceServerClient, InferInput

address = os.environ.get("HMN_URL", "http://127.0.0.1:8000").removeprefix("http://")
headers = {"X-API-Key": os.environ.get("HMN_API_KEY", "")}
facts = ["被告人饮酒后驾驶小型轿车，被民警查获，其血液中乙醇含量为185毫克/100毫升。"]

tensor = InferInput("fact", [len(facts)], "BYTES")
tensor.set_data_from_numpy(np.array(facts, dtype=object))
with InferenceServerClient(address) as client:
    response = client.infer("default", [tensor], headers=headers)

for result in map(json.loads, response.as_numpy("result")):
    print([article["citation"] for law in result["laws"] for article in law["articles"]])
