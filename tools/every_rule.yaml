# With smoke, this needs every rule, for `make picture`. It is never run.
models:
  labelled: {encoder: {name: pretrained, model: distilbert/distilgpt2, buckets: null}}
