from .session import Preview as Preview
from .session import Session

Table = Session
