"""`python -m diens.tagging` installs the models, which pip cannot get, from conda-forge.

They are plain Python packages, so they go into this Python's own site-packages, and no conda
is needed.
"""

import asyncio
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from diens.core.files import writing
from diens.errors import InputError
from diens.lang import bundled_languages, load_language
from diens.tagging.models import MODEL_VERSION, install_command


def main() -> int:
    try:
        if not all(map(find_spec, ("spacy", "rattler"))):
            raise InputError(f"the extra 'tagger' is missing; run: {install_command()}")
        for model in filter(None, (load_language(c).settings.tagger for c in bundled_languages())):
            if not find_spec(model):
                _install(model, Path(sysconfig.get_path("purelib")))
            print(f"{model} is installed")
    except InputError as error:
        print(f"diens: {error}", file=sys.stderr)
        return 2
    return 0


def _install(model: str, packages: Path) -> None:
    with writing(packages), TemporaryDirectory(dir=packages, prefix=".") as folder:
        try:
            asyncio.run(_download(f"spacy-model-{model}=={MODEL_VERSION}", Path(folder)))
        except Exception as error:  # Rattler's errors have no narrower class in common.
            cause = f"cannot get {model} from conda-forge: {error}"
            advice = f"Its makers offer it too: python -m spacy download {model}"
            raise InputError(f"{cause}\n{advice}") from error
        for name in (f"{model}-{MODEL_VERSION}.dist-info", model):
            Path(folder, "site-packages", name).replace(packages / name)


async def _download(package: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    [records] = await Gateway().query(["conda-forge"], ["noarch"], [package], recursive=False)
    if not records:
        raise LookupError(f"it does not list {package}")
    newest = max(records, key=lambda record: record.build_number)
    await download_and_extract(Client.default_client(), newest.url, folder, newest.sha256)


if __name__ == "__main__":
    sys.exit(main())
