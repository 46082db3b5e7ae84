"""The language server, `leadr-lsp`. Nothing else imports pygls or lsprotocol."""

import argparse
import gc
import logging
import os
from typing import NoReturn


def main() -> NoReturn:
    parser = argparse.ArgumentParser(
        prog="leadr-lsp", description="The leadr language server. An editor starts it."
    )
    parser.add_argument(
        "--stdio", action="store_true", help="talk over standard input and output (the only way)"
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    # Some clients add this to any server's command line.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    arguments = parser.parse_args()

    # Our matrices are small, and the threads of numpy's OpenBLAS spin after each product.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing lsprotocol makes some 100,000 objects that live for good. Collecting among them
    # would slow the start, and later every full collection while the writer types.
    gc.disable()
    from leadr import __version__

    if arguments.version:
        print(f"leadr-lsp {__version__}")
        parser.exit()

    from leadr.lsp.features import build_server
    from leadr.lsp.stdio import serve

    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    server = build_server()
    gc.freeze()
    # An edit in a book makes thousands of objects and no cycles.
    gc.set_threshold(20_000)
    gc.enable()
    serve(server)
