"""Installs programs from conda-forge, once, into the cache."""

import asyncio
import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from config.embedded import locks
from config.embedded.home import SetupError, cache_folder


def install(packages: Sequence[str]) -> Path:
    """Return the `bin` folder that holds these packages' programs."""
    cache = cache_folder()
    prefix = cache / "programs" / hashlib.sha256(" ".join(packages).encode()).hexdigest()[:12]
    complete = prefix / ".complete"
    if complete.exists():
        return prefix / "bin"
    mask = os.umask(0o022)  # Under root, another user runs these programs.
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with locks.exclusive(prefix.with_suffix(".lock")):
            if not complete.exists():
                print(f"Installing {', '.join(packages)} (once) ...", file=sys.stderr, flush=True)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_download(packages, prefix, cache))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class.
        raise SetupError(f"Could not install {', '.join(packages)} in {cache}: {error}") from error
    finally:
        os.umask(mask)
    return prefix / "bin"


async def _download(packages: Sequence[str], prefix: Path, cache: Path) -> None:
    import rattler  # Large, and needed on the first start alone.

    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
