"""Exit 0 if the service in this container is ready. It reads the service's own variables."""

import os
import ssl
import sys
from http.client import HTTPConnection, HTTPSConnection

port = int(os.environ.get("HMN_PORT") or 8000)
if os.environ.get("HMN_TLS_CERT"):
    # The certificate names the public host, not loopback, and nothing secret is sent.
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname = False
    unverified.verify_mode = ssl.CERT_NONE
    connection: HTTPConnection = HTTPSConnection("127.0.0.1", port, context=unverified)
else:
    connection = HTTPConnection("127.0.0.1", port)

try:
    connection.request("GET", "/readyz")
    status = connection.getresponse().status
except OSError as error:
    sys.exit(f"no answer on port {port}: {error}")
sys.exit(0 if status == 200 else f"/readyz answered {status}")
