from .rules import rule_sentences

__all__ = ["rule_sentences"]
