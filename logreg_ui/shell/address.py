"""Where the browser finds this app, which is right behind any proxy."""

import ipaddress
from urllib.parse import urlsplit

import streamlit as st


def base() -> str:
    url = urlsplit(st.context.url or "http://localhost")
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"{url.scheme}://{url.netloc}/{prefix}".rstrip("/") + "/"


def _host() -> str:
    return urlsplit(base()).hostname or ""


def is_local() -> bool:
    try:
        return ipaddress.ip_address(_host()).is_loopback or _host() == "0.0.0.0"
    except ValueError:
        return _host() == "localhost" or _host().endswith(".localhost")


def is_community_cloud() -> bool:
    """Its disk does not last."""
    return _host().endswith(".streamlit.app")
