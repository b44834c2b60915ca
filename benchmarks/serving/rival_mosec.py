"""The shipped model behind mosec, with orjson and dynamic batching."""

import os
import sys

import orjson
from mosec import Server, Worker

from hmn import Predictor


class Suggest(Worker):
    def __init__(self):
        super().__init__()
        self.predictor = Predictor.load(threads=1)

    def deserialize(self, data):
        return orjson.loads(data)["fact"]

    def forward(self, facts):
        if isinstance(facts, str):
            return self.predictor.predict([facts])[0]
        return self.predictor.predict(facts)

    def serialize(self, answer):
        return answer.to_json()


if __name__ == "__main__":
    workers, batch, wait_ms = map(int, sys.argv[1:4])
    # mosec reads the remaining flags itself.
    sys.argv[1:4] = ["--address", "127.0.0.1", "--log-level", "error", "--timeout", "60000"]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    server = Server()
    server.append_worker(
        Suggest, num=workers, max_batch_size=batch, max_wait_time=wait_ms, route="/v1/predict"
    )
    server.run()
