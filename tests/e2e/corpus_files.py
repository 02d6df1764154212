"""Writers of the input formats that Python has no library for."""

import io
import tarfile


def wet_bytes(bodies, kind="conversion"):
    def record(record_type, number, body):
        header = f"WARC/1.0\r\nWARC-Type: {record_type}\r\nWARC-Record-ID: <urn:{number}>\r\n"
        return f"{header}Content-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"

    info = record("warcinfo", "info", b"format: WARC\r\n")
    return info + b"".join(record(kind, number, body) for number, body in enumerate(bodies))


def tar_bytes(members, mode="w", **options):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode, **options) as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()
