import argparse
import tempfile
from pathlib import Path

from benchmarks import jobs, library, service
from benchmarks.common import articles

PARTS = {
    "speed": library.speed,
    "scaling": library.scaling,
    "http": service.http,
    "memory": service.memory,
    "start": service.start,
    "jobs": jobs.corpus_jobs,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--text", type=Path, help="a folder of .txt articles, instead of written sentences"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"unknown part: {', '.join(unknown)}")
    texts = articles(arguments.text)
    print("| Measure | Result | Goal |\n| --- | --- | --- |")
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            for row in PARTS[part](texts, Path(scratch)):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
