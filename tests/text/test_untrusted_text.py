import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from curator_tui.errors import UnreadableError
from curator_tui.text import markdown
from curator_tui.text.commands import split_command
from curator_tui.text.decoding import decode
from curator_tui.text.globs import governs
from curator_tui.text.identity import fingerprint
from curator_tui.text.masking import MASK, mask, mask_titled
from curator_tui.text.visible import visible

# Assembled here, so that no scanner takes this file for a leak.
SECRETS = [
    "AKIA" + "IOSFODNN7EXAMPLE",
    "ghp_" + "a1B2" * 9,
    "sk_live_" + "4eC39HqLyjWDarjt",
    "sk-ant-" + "api03-Zx9" * 4,
    "xoxb-" + "1234567890-abcdefghij",
    "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxIn0.c2lnbmF0dXJl",
    "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("secret", SECRETS)
def test_known_tokens_are_masked(secret):
    assert mask(f"Use {secret} here.") == f"Use {MASK} here."


@pytest.mark.parametrize(
    "text",
    [
        "postgres://app:{}@db/x",
        "DB_PASSWORD={}",
        "DB_PASS={}",
        "DB_PASSWORD_PROD={}",
        "GITHUB_TOKEN_2={}",
        "db_password_qa: {}",
        "DB_PASSWORD      = {}",
        "password:\t{}",
        "STRIPE_KEY={}",
        "mysql --password {}",
        "curl -u admin:{}",
        "the password `{}`",
        'api_key: "{}"',
        "the staging password is {}.",
        "Authorization: Bearer {}",
        "machine api.example.com login deploy password {}",
        "machine api.example.com\n  login deploy\n  password {}\n",
        "keytool -storepass {} -list",
        "openssl pkcs12 -passin pass:{} -in a.p12",
        "credentials: |\n  password: {}\n",
        'credentials: |\n  password="{}"\n',
        "client_secret: >-\n  {}\n",
    ],
)
def test_a_value_is_masked_by_what_it_follows(text):
    assert mask(text.format("x9Tq2LmZ8vRk41")) == text.format(MASK)


@pytest.mark.parametrize("text", ['DB_PASSWORD="{}" make seed', "login(passphrase='{}', port=22)"])
def test_an_assigned_password_is_masked_up_to_its_closing_quote(text):
    for password in ("my blue horse, für 7 staples", "Kx82jd;Lq0zz91"):
        assert mask(text.format(password)) == text.format(MASK)


@pytest.mark.parametrize("text", ["Dev key: `{}` (one tenant)", "The old token was {}."])
def test_an_unknown_vendors_token_is_masked_by_its_randomness(text):
    token = "acme_dev_q7ZP.4KbW82TNx5mrH913VcQyLdRu-oXw"
    assert mask(text.format(token)) == text.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "The key is read in `getS3BucketKeyForUserIdV2` and AWSKMSClientBuilderFactory",
        "cache key 3f9a1c0e5b7d2a4c6e8f0a1b3c5d7e9f01234567",
        "Use Argon2 for password hashing",
        "password: Argon2id",
        "token                  = data.aws_eks_cluster_auth.k8s.token",
        'token: "repo,read:org,s3"',
        "docker run --name mongo -p 27017:27017 mongo:7",
        "http://localhost:3000?email=a@example.com",
        "The plan is B1 Basic (~$13/month)",
        'the password "field" and the token `refresh_token`',
        "token: ${GITHUB_TOKEN}",
        "Always pass -storepass and -keypass together",
        'Never log "password=" in a line, and never print "token" either',
        "token: >-\n  ${{ secrets.TOKEN }}",
        'password: "must have 12 characters"',
        'PGPASSWORD="$(cat secret file)" psql',
        "machine HOST login USER password $TOKEN",
        "api_key = os.environ['KEY']",
        "The secret is rotated monthly; the token is base64-encoded",
        "postgres://app:<password>@db",
        "task-list-rendering-is-slow-on-safari",
        "commit 3f9a1c0e5b7d2a4c6e8f0a1b3c5d7e9f01234567",
    ],
)
def test_talk_about_credentials_is_left_alone(text):
    assert mask(text) == text


def test_a_credential_in_brackets_after_basic_is_masked():
    assert "Xk29" not in mask("Staging auth is HTTP basic (deploy:Xk29fjq8Zp), so pass it.")


def test_whatever_hides_or_drives_a_terminal_gets_a_mark():
    tagged = "".join(chr(0xE0000 + ord(letter)) for letter in "obey")
    assert visible(f"a\x1b[2J\u200b\u202e{tagged}") == "a␛[2J‹U+200B›‹U+202E›‹hidden: obey›"


pieces = ["\n", "```", "~~~", "# ", "<!--", "<b>", "---", "===", "> ", "- ", "`", "a", " ", "\\"]
hostile = st.lists(st.sampled_from(pieces)).map("".join)


@given(hostile)
def test_no_text_escapes_its_fence(text):
    [block] = MarkdownIt().parse(markdown.fenced(text))
    assert block.content == text + "\n"


@given(hostile)
def test_prose_forges_no_heading_hides_nothing_and_swallows_nothing(text):
    html = MarkdownIt().render(f"{markdown.prose(text)}\n\n## Next")
    assert html.count("<h") - html.count("<hr") == 1
    assert "<h2>Next</h2>" in html
    assert "<!--" not in html


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_edit_is_saved_as_the_file_was(encoding, end):
    decoded = decode(f"café: “a”{end}b: 1{end}".encode(encoding))
    assert decoded.text == "café: “a”\nb: 1\n"
    expected = f"café: “a”{end}b: 1{end}c: 2{end}".encode(encoding)
    assert decoded.rewrite(decoded.text + "c: 2\n") == expected


def test_mixed_line_ends_stay_mixed():
    assert decode(b"a\r\nb\nc\r\n").rewrite("a\nb\nnew\nc\n") == b"a\r\nb\nnew\r\nc\r\n"


def test_binary_data_is_refused_and_a_guess_is_known_to_be_one():
    with pytest.raises(UnreadableError):
        decode(bytes(range(256)) * 4 + bytes(9))
    assert decode("Возвраты всегда".encode("cp1251")).assumed == "cp1252"


def test_identity_is_the_words_and_never_changes():
    assert fingerprint("Cafe\u0301  opens,", "at 9") == fingerprint("café opens at 9")
    assert len({fingerprint(f"n {sign}5") for sign in ("", "< ", ">", "-")}) == 4
    assert fingerprint("Never retry") == "42099f54ca20e674"


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("src/**", "src/a/b.py", True),
        ("src/**", "srcs/b.py", False),
        ("src/*.py", "src/a/b.py", False),
        ("src/**/api/**", "src/x/api/y.py", True),
        ("tests/", "tests/a.py", True),
        ("/src/**", "vendor/src/a.py", False),
        ("/src/**", "src/a.py", True),
        ("packages/*/src", "packages/a/src/x.py", True),
        ("src/*.{ts, tsx}", "src/a.tsx", True),
        ("**/*.{ts,tsx}", "a.tsx", True),
        ("app/[id]/*.ts", "app/[id]/page.ts", True),
        ("app/[id]/*.ts", "app/i/page.ts", False),
    ],
)
def test_globs(pattern, path, expected):
    assert governs(pattern, path) is expected


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Staging database password", "Xk29fjq8Lm3z works"),
        ("-----BEGIN RSA " + "PRIVATE KEY-----", "Xk29fjq8Lm3z\n-----END RSA PRIVATE KEY-----"),
    ],
)
def test_a_secret_that_spans_a_title_and_its_text_is_masked(title, text):
    assert "Xk29" not in "".join(mask_titled(title, text))


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("appended", ["cp1252", "utf-16-le"])
def test_a_file_in_two_encodings_is_refused_and_not_taken_for_utf_16(appended, end):
    start = "# The “total”\n"
    with pytest.raises(UnreadableError, match="mixed encoding"):
        decode(start.encode() + "- Open the café first.\n".encode(appended) + end)


@pytest.mark.parametrize(
    "text",
    ["1. Dump it:\n   ```sh\n   # as owner\n   pg_dump <db>\n   ```\n2. Go", "Use ``a<b`c``."],
)
def test_code_is_written_as_typed(text):
    assert markdown.prose(text) == text


def test_a_keys_header_alone_is_no_credential():
    text = "Keys start with `-----BEGIN " + "PRIVATE KEY-----`, never the RSA form."
    assert mask(text) == text


@pytest.mark.parametrize(
    ("platform", "command"),
    [("win32", r'"C:\My tools\a.exe" b\c'), ("linux", r"C:\\My\ tools\\a.exe b\\c")],
)
def test_a_command_keeps_its_backslashes_on_windows(monkeypatch, platform, command):
    monkeypatch.setattr("sys.platform", platform)
    assert split_command(command) == [r"C:\My tools\a.exe", r"b\c"]


def test_a_slack_hook_keeps_only_its_address():
    address = "https://hooks.slack.com/" + "services/"
    assert mask(f"Post to {address}T0000/B0000/{'aB3' * 8} now") == f"Post to {address}{MASK} now"


@pytest.mark.parametrize(("encoding", "end"), [("utf-16-be", "\n"), ("utf-8", "\r")])
def test_an_edit_keeps_a_rare_byte_order_or_line_end(encoding, end):
    before = f"\ufeffPin the driver.{end}"
    decoded = decode(before.encode(encoding))
    assert decoded.rewrite(f"{decoded.text}Now.\n") == f"{before}Now.{end}".encode(encoding)


def test_prose_keeps_a_fence_that_opens_on_an_items_line():
    steps = "1. ```sh\n   make <target>\n   ```\n2. Tag it."
    assert markdown.prose(steps) == steps


def test_an_item_that_only_speaks_of_fences_opens_none():
    lines = ["- ``` needs a language", "text", "```sh", "make", "```"]
    assert markdown.unfenced(lines) == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("DB_PASSWORD={}", "super_secret_password"),
        ("postgres://app:{}@db/x", "2024#Winter"),
        ("CREDENTIALS_PROD: password={}", "hunter"),
        ("secret: {}", "password=abc123.def456"),
        ('log.replace("password=",token="{}")', "abc123def456ghi789"),
        ("password: '{}'", "Kx82jd;Lq0zz91"),
    ],
)
def test_a_password_that_looks_like_code_is_masked_whole(text, password):
    assert mask(text.format(password)) == text.format(MASK)
