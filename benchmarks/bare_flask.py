"""The floor for webhooks: one Flask route that makes one SQLAlchemy insert.

It has the service's web server, threads and durability, and the same lock in place of SQLite's slow
waiting, so that the service gains nothing from the comparison.
"""

import logging
import os
import sys
import threading
from pathlib import Path

from flask import Flask, request
from sqlalchemy import URL, Column, Integer, LargeBinary, MetaData, Table, create_engine
from waitress.server import create_server


def main(port: int, home: Path) -> None:
    home.mkdir(exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(home / "floor.sqlite3")), pool_size=8)
    messages = Table(
        "messages", MetaData(), Column("id", Integer, primary_key=True), Column("body", LargeBinary)
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    messages.create(engine)
    app, turn, insert = Flask(__name__), threading.Lock(), messages.insert()

    @app.post("/<path:_anywhere>")
    def store(_anywhere: str) -> dict[str, bool]:
        body = request.get_data()
        with turn, engine.begin() as connection:
            connection.execute(insert, {"body": body})
        return {"ok": True}

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, host="127.0.0.1", port=port, threads=8)
    print("Press Ctrl-C to stop.", flush=True)
    server.run()


if __name__ == "__main__":
    main(int(sys.argv[-1]), Path(os.environ["DICEFIGHT_HOME"]))
