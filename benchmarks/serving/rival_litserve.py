"""The shipped model behind LitServe, with orjson and dynamic batching."""

import argparse
import os

import litserve
from fastapi import Response

from hmn import Predictor


class Suggest(litserve.LitAPI):
    def setup(self, device):
        self.predictor = Predictor.load(threads=1)

    def decode_request(self, request):
        return request["fact"]

    def predict(self, facts):
        if isinstance(facts, str):
            return self.predictor.predict([facts])[0]
        return self.predictor.predict(facts)

    def encode_response(self, answer):
        return Response(answer.to_json(), media_type="application/json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("api_servers", "batch", "wait_ms", "fast_queue", "--port"):
        parser.add_argument(name, type=int)
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    api = Suggest(options.batch, options.wait_ms / 1000, api_path="/v1/predict")
    server = litserve.LitServer(
        api, accelerator="cpu", workers_per_device=2, fast_queue=bool(options.fast_queue)
    )
    server.run(
        host="127.0.0.1",
        port=options.port,
        num_api_servers=options.api_servers,
        log_level="error",
        generate_client_file=False,
    )
