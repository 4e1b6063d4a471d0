"""The `nextword` command: serve the installed app."""

import os

from .cli import WHICH_MODEL, parser_with_examples


def main() -> None:
    examples = ["", "--model my-model --port 8080", "--host 0.0.0.0"]
    parser = parser_with_examples("nextword", "Serve the next-word predictor as a web page.", examples)
    parser.add_argument("--model", metavar="DIR", help=WHICH_MODEL)
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, which only this computer can reach")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    arguments = parser.parse_args()
    if not 0 <= arguments.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if arguments.model:
        os.environ["NEXTWORD_MODEL"] = arguments.model

    import uvicorn

    uvicorn.run("nextword.app:app", host=arguments.host, port=arguments.port)
