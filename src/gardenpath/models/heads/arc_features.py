"""A feed-forward dependency parser over the features of its configuration.

Over `spelled-window` it is after Chen & Manning 2014. Over `spelled`, and without `dependents`, a
few BiLSTM vectors are its only features, after Kiperwasser & Goldberg 2016.
"""

from gardenpath.models.bases.arc_head import ArcHead


class ArcFeatures(ArcHead):
    pass
