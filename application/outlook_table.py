"""Where outlooks are kept. Every command needs its name, and few the rules that fill it."""

from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, Text

TABLES = MetaData()
jobs = Table(
    "outlooks",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("dynasty", Integer, primary_key=True, autoincrement=False),
    Column("checkpoint", Text, nullable=False),
    Column("member", Integer),
    Column("status", Text, nullable=False),
    Column("percent", Integer, nullable=False),
    Column("asked", BigInteger, nullable=False),
    Column("heard", BigInteger, nullable=False),
    Column("result", Text),
)
