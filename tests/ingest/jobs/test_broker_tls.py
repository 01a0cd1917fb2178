import shutil
import socket
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from ingest.jobs.broker import Broker
from tests.waiting import wait_for


@pytest.fixture(scope="module")
def secure_redis(backends, tmp_path_factory):
    """The port of a Redis whose self-signed certificate names 127.0.0.1, and that certificate."""
    if not shutil.which("openssl"):
        pytest.skip("Making a certificate needs openssl.")
    folder = tmp_path_factory.mktemp("tls")
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=redis"
    subprocess.run([*making.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serving = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = "--tls-cert-file cert.pem --tls-key-file key.pem"

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(f"{serving} {files}".split(), cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(listens)
            yield port, folder / "cert.pem"
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("address", "reachable"),
    [
        ("127.0.0.1:{}/0", False),
        ("127.0.0.1:{}/0?ssl_ca_certs={}", True),
        ("localhost:{}/0?ssl_ca_certs={}", False),
        ("127.0.0.1:{}/0?ssl_cert_reqs=none", True),
    ],
)
def test_the_servers_certificate_and_name_are_verified(config, secure_redis, address, reachable):
    with closing(Broker(replace(config, broker_url=f"rediss://{address.format(*secure_redis)}"))) as broker:
        assert broker.is_reachable() is reachable
