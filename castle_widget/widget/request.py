from .feature import Request as Request
