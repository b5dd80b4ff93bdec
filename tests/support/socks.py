"""A SOCKS 5 proxy on loopback. It takes any host's name to mean 127.0.0.1."""

import selectors
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Relay(BaseRequestHandler):
    def read(self, count):
        return self.request.recv(count, socket.MSG_WAITALL)

    def handle(self):
        self.read(self.read(2)[1])
        self.request.sendall(b"\x05\x00")
        is_name = self.read(4)[3] == 3
        self.server.hosts.append(self.read(self.read(1)[0] if is_name else 4))
        target = socket.create_connection(("127.0.0.1", int.from_bytes(self.read(2))))
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with target, selectors.DefaultSelector() as selector, suppress(OSError):
            selector.register(target, selectors.EVENT_READ, self.request)
            selector.register(self.request, selectors.EVENT_READ, target)
            while data := (ready := selector.select()[0][0]).fileobj.recv(65536):
                ready.data.sendall(data)


@contextmanager
def socks_proxy(monkeypatch, scheme="socks5"):
    """Names it in the environment, and yields the hosts that it is asked for."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Relay) as server:
        server.hosts, server.daemon_threads = [], True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{server.server_address[1]}")
        monkeypatch.setenv("no_proxy", "")
        yield server.hosts
        server.shutdown()
