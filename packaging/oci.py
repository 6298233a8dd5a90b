"""A container image of one layer, as the archive that Podman and Docker load. The same files give the same bytes."""

import hashlib
import io
import json
import tarfile
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

MEDIA = "application/vnd.oci.image"


class File(NamedTuple):
    content: bytes
    mode: int = 0o644


def tar(files: Mapping[str, File]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for folder in sorted({parent for name in files for parent in PurePosixPath(name).parents[:-1]}):
            entry = tarfile.TarInfo(str(folder))
            entry.type, entry.mode = tarfile.DIRTYPE, 0o755
            archive.addfile(entry)
        for name, file in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(file.content), file.mode
            archive.addfile(entry, io.BytesIO(file.content))
    return packed.getvalue()


def as_json(value: object) -> File:
    return File(json.dumps(value).encode())


def image(name: str, tag: str, architecture: str, files: Mapping[str, File], config: Mapping[str, object]) -> bytes:
    layout: dict[str, File] = {}

    def add_blob(kind: str, file: File) -> dict[str, object]:
        digest = hashlib.sha256(file.content).hexdigest()
        layout[f"blobs/sha256/{digest}"] = file
        return {"mediaType": f"{MEDIA}.{kind}", "digest": f"sha256:{digest}", "size": len(file.content)}

    layer = add_blob("layer.v1.tar", File(tar(files)))
    platform = {"os": "linux", "architecture": architecture}
    root = {"type": "layers", "diff_ids": [layer["digest"]]}
    settings = add_blob("config.v1+json", as_json({**platform, "config": config, "rootfs": root}))
    layer_path, settings_path = layout
    manifest = {"schemaVersion": 2, "mediaType": f"{MEDIA}.manifest.v1+json", "config": settings, "layers": [layer]}
    names = {"org.opencontainers.image.ref.name": tag, "io.containerd.image.name": f"localhost/{name}:{tag}"}
    entry = {**add_blob("manifest.v1+json", as_json(manifest)), "platform": platform, "annotations": names}
    layout["index.json"] = as_json({"schemaVersion": 2, "manifests": [entry]})
    layout["oci-layout"] = as_json({"imageLayoutVersion": "1.0.0"})
    # Docker reads this instead, unless it keeps its images in containerd.
    layout["manifest.json"] = as_json(
        [{"Config": settings_path, "Layers": [layer_path], "RepoTags": [f"localhost/{name}:{tag}"]}]
    )
    return tar(layout)
