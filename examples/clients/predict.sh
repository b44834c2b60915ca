#!/bin/sh
# sh predict.sh: one fact with curl. HMN_URL names the service; HMN_API_KEY is its key, if any.
curl --silent --show-error --fail-with-body "${HMN_URL:-http://127.0.0.1:8000}/v1/predict" \
    --header "Content-Type: application/json" \
    --header "X-API-Key: ${HMN_API_KEY:-}" \
    --data '{"id": "case-7", "fact": "被告人饮酒后驾驶小型轿车，被民警查获，其血液中乙醇含量为185毫克/100毫升。"}'
