"""A rehearsal of a deployment: rsconnect's tarball, a new environment, and nginx with a sub-path."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from crowd import open_every_tab, resident
from rsconnect.bundle import make_manifest_bundle
from serving import Server, chromium, free_port, open_page
from subject import prep, report
from writing import shown, slots

NGINX = """
daemon off; pid nginx.pid; error_log stderr; events {}
http { access_log off; server { listen 127.0.0.1:%d;
  location /tools/nextword/ {
    proxy_pass %s;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_buffering off;
} } }
"""


def hosting(subject):
    """NEXTWORD_CAP may name a command that runs the app under a memory cap."""
    if not shutil.which("nginx"):
        return
    with tempfile.TemporaryDirectory() as folder:
        site, host, python = Path(folder, "site"), Path(folder, "host"), Path(folder, "env", "bin", "python")
        prep("bundle", "--out", site, "--model", subject.model)
        with tarfile.open(fileobj=make_manifest_bundle(site / "manifest.json")) as tarball:
            tarball.extractall(host)
        subprocess.run([sys.executable, "-m", "venv", python.parent.parent], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", host / "requirements.txt"], check=True)
        command = [*os.environ.get("NEXTWORD_CAP", "").split(), python, "-m", "shiny", "run", "app.py"]
        with Server(command=command, cwd=host) as server, chromium() as browser:
            port, asked = free_port(), []
            url = f"http://127.0.0.1:{port}/tools/nextword/"
            Path(folder, "nginx.conf").write_text(NGINX % (port, server.url))
            with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf"]) as nginx:
                try:
                    page = open_page(browser, url, lambda page: page.on("request", lambda sent: asked.append(sent.url)))
                    page.keyboard.type("Thanks for th", delay=100)
                    report("typed, offered", f"{shown(page)}  {slots(page)}")
                    page.keyboard.press("Tab")
                    report("picked", shown(page))
                    open_every_tab(page)
                finally:
                    nginx.terminate()
            report("memory with every tab opened", f"{resident(server):.0f} MB")
            outside = [each for each in asked if not each.startswith((url, "data:"))]
            report("requests outside the sub-path", f"{len(outside)} of {len(asked)} {outside or ''}")
