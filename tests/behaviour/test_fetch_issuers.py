"""Sites that leave out an intermediate certificate."""
import itertools
import ssl
import subprocess

import pytest

from fetching import ALONE, QUICK, article, fetch, new_host, redirect

FORBIDDEN = "127.9.0.1"  # outside the allowed network
serials = itertools.count()


def openssl(*arguments):
    return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout


def certify(folder, *extensions, issuer=None, issuer_url=None):
    """A file that holds a new certificate, with its key beside it."""
    path = folder / f"{next(serials)}.pem"
    extensions += (f"authorityInfoAccess=caIssuers;URI:{issuer_url}",) if issuer_url else ()
    openssl("req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-subj",
            f"/CN={path.stem}", "-out", path, "-keyout", path.with_suffix(".key"),
            *(word for extension in extensions for word in ("-addext", extension)),
            *(("-CA", issuer, "-CAkey", issuer.with_suffix(".key")) if issuer else ()))
    return path


def der(path):
    return ssl.PEM_cert_to_DER_cert(path.read_text())


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return certify(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="module")
def stack(make_module_stack, root):
    return make_module_stack(QUICK | {"LIFESTREAM_FETCH_ALLOW": "127.4.0.0/16",
                                      "LIFESTREAM_FETCH_CA_FILE": str(root)}, ALONE)


@pytest.fixture
def store(make_site):
    """Where an authority publishes its certificates."""
    return make_site(new_host())


@pytest.fixture
def visit(stack, make_site):
    def visit(issuer, issuer_url, name=None):
        host = new_host()
        leaf = certify(issuer.parent, f"subjectAltName=IP:{name or host}", issuer=issuer, issuer_url=issuer_url)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(leaf, leaf.with_suffix(".key"))
        return fetch(stack, make_site(host, tls=context).add("/a", article()))
    return visit


def publish(store, path, body=None):
    return store.add(f"/{path.stem}.cer", body or der(path), headers={"Content-Type": "application/pkix-cert"})


def assert_distrusted(result, reason=""):
    assert result["outcome"] == "failed" and "not trusted" in result["fetch_error"]
    assert reason in result["fetch_error"]


@pytest.mark.parametrize("encode", [
    der, lambda path: path.read_bytes(),
    lambda path: openssl("crl2pkcs7", "-nocrl", "-certfile", path, "-outform", "DER"),
], ids=["DER", "PEM", "PKCS7"])
def test_missing_certificates_are_fetched(root, store, visit, encode):
    upper = certify(root.parent, issuer=root)
    lower = certify(root.parent, issuer=upper, issuer_url=publish(store, upper, encode(upper)))
    assert visit(lower, redirect(store, "/moved", publish(store, lower, encode(lower))))["title"] == "Moss"


def test_a_fetched_certificate_is_not_trusted_for_that(root, store, visit):
    stranger = certify(root.parent)
    assert_distrusted(visit(stranger, publish(store, stranger)))
    middle = certify(root.parent, issuer=stranger, issuer_url=publish(store, stranger))
    assert_distrusted(visit(middle, publish(store, middle)))


def test_the_sites_name_is_still_checked(root, store, visit):
    middle = certify(root.parent, issuer=root)
    assert_distrusted(visit(middle, publish(store, middle), name=new_host()))


def test_the_issuers_address_is_guarded(root, store, visit, make_site):
    middle, inside = certify(root.parent, issuer=root), make_site(FORBIDDEN)
    for url in publish(inside, middle), redirect(store, "/moved", publish(inside, middle)):
        assert_distrusted(visit(middle, url), "LIFESTREAM_FETCH_ALLOW")
    assert not inside.requests


def test_what_is_at_the_issuers_address_is_limited(root, store, visit):
    middle = certify(root.parent, issuer=root)
    assert_distrusted(visit(middle, publish(store, middle, der(middle) + bytes(70_000))), "64 KiB")
    assert_distrusted(visit(middle, publish(store, middle, b"<p>Hello")), "no certificate")
    assert_distrusted(visit(middle, publish(store, root)))
    assert len(store.requests) <= 5
