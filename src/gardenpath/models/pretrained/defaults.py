"""What planning must know of pretrained encoders. Importing this does not import torch."""

LAYERS = 4
INSTALL = "pretrained models need transformers; run pip install '.[pretrained]' in the clone"
