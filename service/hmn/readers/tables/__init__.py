"""Tables of cases: CSV, JSONL, Parquet and workbooks."""
