"""A mock of S3 that checks signatures as Amazon does, and lists two keys to a page."""
import base64
import hashlib
import hmac
import re
import time
from email.utils import formatdate
from urllib.parse import parse_qsl, quote, urlsplit
from xml.sax.saxutils import escape

from harness import Site
from harness.site import Reply

BUCKET, KEY, SECRET, TOKEN, REGION = "moss", "AKIDMOSS", "se/cr+et", "session/token==", "eu-north-1"
PAGE_KEYS = 2
XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
HEADERS = {"Content-Type": "application/xml", "Server": "AmazonS3", "x-amz-request-id": "4442587FB7D0A2F9",
           "x-amz-id-2": "ef8yU9AS1ed4OpIszj7UDNEHGran"}


def refusal(status, code, message):
    return Reply(f"{XML}<Error><Code>{code}</Code><Message>{message}</Message><RequestId>4442587FB7D0A2F9</RequestId>"
                 "<HostId>ef8yU9AS1ed4OpIszj7UDNEHGran</HostId></Error>", status, HEADERS)


def is_signed(request):
    claim = re.fullmatch(rf"AWS4-HMAC-SHA256 Credential={KEY}/(\d+/{REGION}/s3/aws4_request), ?"
                         r"SignedHeaders=([\w;-]+), ?Signature=(\w+)", request.headers.get("Authorization", ""))
    needed = {"host", "x-amz-content-sha256", "x-amz-date", "x-amz-security-token"}
    if not claim or not needed <= set(claim[2].split(";")) or request.headers["x-amz-security-token"] != TOKEN:
        return False
    url = urlsplit(request.path)
    query = sorted((quote(name, ""), quote(value, "")) for name, value in parse_qsl(url.query, True))
    canonical = "\n".join([request.method, url.path, "&".join(map("=".join, query)),
                           *(f"{name}:{request.headers[name]}" for name in claim[2].split(";")), "", claim[2],
                           request.headers["x-amz-content-sha256"]])
    text = "\n".join(["AWS4-HMAC-SHA256", request.headers["x-amz-date"], claim[1],
                      hashlib.sha256(canonical.encode()).hexdigest()])
    key = f"AWS4{SECRET}".encode()
    for part in *claim[1].split("/"), text:
        key = hmac.digest(key, part.encode(), "sha256")
    return key.hex() == claim[3]


def tag(body):
    return f'"{hashlib.md5(body).hexdigest()}"'


class S3(Site):
    def __init__(self):
        super().__init__()
        self.objects = {}  # a key to its bytes and its time
        self.refuses = lambda request: False  # whether to ask it to slow down
        self.add("*", self._serve)
        self.settings = {"LIFESTREAM_FILES": f"s3://{BUCKET}/mine", "AWS_ENDPOINT_URL": self.url(),
                         "AWS_REGION": REGION, "AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET,
                         "AWS_SESSION_TOKEN": TOKEN}

    def _serve(self, request):
        url = urlsplit(request.path)
        bucket, _, key = url.path[1:].partition("/")
        if not is_signed(request):
            return refusal(403, "SignatureDoesNotMatch", "The request signature we calculated does not match.")
        if request.headers["x-amz-content-sha256"] != hashlib.sha256(request.body).hexdigest():
            return refusal(400, "XAmzContentSHA256Mismatch", "The provided header does not match.")
        if self.refuses(request):
            return refusal(503, "SlowDown", "Please reduce your request rate.")
        if bucket != BUCKET:
            return refusal(404, "NoSuchBucket", "The specified bucket does not exist")
        if not key:
            return self._list(dict(parse_qsl(url.query)))
        if request.method == "PUT":
            self.objects[key] = request.body, int(time.time())
            return Reply(b"", 200, HEADERS | {"ETag": tag(request.body), "x-amz-server-side-encryption": "AES256"})
        if request.method == "DELETE":
            self.objects.pop(key, None)
            return Reply(b"", 204, HEADERS | {"Content-Length": None})
        return self._get(self.objects.get(key), request.headers.get("Range"))

    def _get(self, found, wanted):
        if not found:
            return refusal(404, "NoSuchKey", "The specified key does not exist.")
        body, written = found
        headers = HEADERS | {"Content-Type": "binary/octet-stream", "ETag": tag(body), "Accept-Ranges": "bytes",
                             "Last-Modified": formatdate(written, usegmt=True)}
        if not wanted:
            return Reply(body, 200, headers)
        first, last = map(int, wanted.removeprefix("bytes=").split("-"))
        if first >= len(body):
            return refusal(416, "InvalidRange", "The requested range is not satisfiable")
        last = min(last, len(body) - 1)
        return Reply(body[first:last + 1], 206, headers | {"Content-Range": f"bytes {first}-{last}/{len(body)}"})

    def _list(self, query):
        assert query["list-type"] == "2"
        after = base64.b64decode(query.get("continuation-token", "+/+/"))[3:].decode()
        found = sorted(item for item in self.objects.copy().items()
                       if item[0].startswith(query["prefix"]) and item[0] > after)
        page, more = found[:PAGE_KEYS], len(found) > PAGE_KEYS
        parts = [f"<Name>{BUCKET}</Name><Prefix>{query['prefix']}</Prefix><KeyCount>{len(page)}</KeyCount>"
                 f"<MaxKeys>1000</MaxKeys><IsTruncated>{str(more).lower()}</IsTruncated>"]
        if after:
            parts.append(f"<ContinuationToken>{query['continuation-token']}</ContinuationToken>")
        if more:
            parts.append(f"<NextContinuationToken>+/+/{base64.b64encode(page[-1][0].encode()).decode()}"
                         "</NextContinuationToken>")
        for key, (body, written) in page:
            stamp = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(written))
            parts.append(f"<Contents><Key>{escape(key)}</Key><LastModified>{stamp}</LastModified>"
                         f"<ETag>{escape(tag(body), {chr(34): '&quot;'})}</ETag>"
                         "<ChecksumAlgorithm>CRC64NVME</ChecksumAlgorithm><ChecksumType>FULL_OBJECT</ChecksumType>"
                         f"<Size>{len(body)}</Size><StorageClass>STANDARD</StorageClass></Contents>")
        return Reply(f'{XML}<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">{"".join(parts)}'
                     "</ListBucketResult>", 200, HEADERS)
