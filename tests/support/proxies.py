"""Real PgBouncer and nginx of the tests' own, on loopback."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import missing
from tests.support.postgres import free_port
from tests.support.processes import eventually

DEPLOYING = Path(__file__).parents[2] / "docs" / "deploying.md"


def find_program(name):
    """Debian keeps servers off an ordinary user's PATH."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"{name} is not installed")


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [find_program("openssl"), *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


@contextmanager
def _listening(command, folder, port):
    """Runs a server in `folder` until the block ends."""
    user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
    log = folder / "log"
    if user:
        for path in (folder, *folder.iterdir()):
            shutil.chown(path, user)

    def accepts():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, user=user, stdout=output, stderr=output)
    try:
        eventually(accepts)
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def pgbouncer(database_url, *, mode="session", certificate=None):
    """Yields the URL of the same database through PgBouncer. With a certificate and its key, it insists on TLS."""
    program, port = find_program("pgbouncer"), free_port()
    database_port = re.search(r":(\d+)/", database_url)[1]
    lines = [
        "[databases]",
        f"* = host=127.0.0.1 port={database_port}",
        "[pgbouncer]",
        "listen_addr = 127.0.0.1",
        f"listen_port = {port}",
        "unix_socket_dir =",
        "auth_type = scram-sha-256",
        "auth_file = users.txt",
        f"pool_mode = {mode}",
    ]
    with tempfile.TemporaryDirectory(prefix="turnlens-pgbouncer-") as name:
        folder = Path(name)
        if certificate:
            public, key = (shutil.copy(each, folder) for each in certificate)
            lines += ["client_tls_sslmode = require", f"client_tls_cert_file = {public}"]
            lines += [f"client_tls_key_file = {key}"]
        (folder / "users.txt").write_text('"turnlens" "pooled-password"\n')
        (folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        with _listening([program, "pgbouncer.ini"], folder, port):
            yield database_url.replace(f"@127.0.0.1:{database_port}/", f":pooled-password@127.0.0.1:{port}/")


@contextmanager
def nginx(upstream_url, certificate):
    """Yields the https address of nginx, set up as the manual says but for its addresses and certificate."""
    program, port = find_program("nginx"), free_port()
    site = re.search(r"```nginx\n(.*?)```", DEPLOYING.read_text(encoding="utf-8"), re.DOTALL)[1]
    with tempfile.TemporaryDirectory(prefix="turnlens-nginx-") as name:
        folder = Path(name)
        public, key = (shutil.copy(each, folder) for each in certificate)
        own_values = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "http://127.0.0.1:8765": upstream_url,
            "/etc/ssl/lens.example.crt": public,
            "/etc/ssl/lens.example.key": key,
        }
        for documented, own in own_values.items():
            assert documented in site
            site = site.replace(documented, own)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        whole = f"daemon off; pid nginx.pid; events {{}}\nhttp {{\naccess_log off;\n{scratch}{site}}}\n"
        (folder / "nginx.conf").write_text(whole)
        with _listening([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder, port):
            yield f"https://127.0.0.1:{port}"
