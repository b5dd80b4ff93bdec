"""Credentials are masked, and nothing else is. Every secret here is made up."""

import json
import random
import string

import pytest

from turnlens.analysis.privacy import patterns
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.privacy.placeholders import MASK

RANDOM = "q7Zk2Lw9Xc4Vb8Nm1As5Df3Gh6Jp0TyUe2Ri4Oo7"
KEY_BODY = f"{RANDOM}\n{RANDOM[::-1]}"
BEGIN, END = (f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END"))
SECRETS = [
    ("ANTHROPIC_API_KEY={}", "sk-ant-" + f"api03-{RANDOM}"),
    ("key:\n{}\n", "sk-" + RANDOM),
    ("openai {}", "sk-proj-" + RANDOM),
    ("stripe {}", "sk_live_" + RANDOM),
    ("id {} ", "AKIA" + "Q7ZK2LW9XC4VB8NM"),
    ("aws_secret_access_key = {}", RANDOM),
    ("?key={}&q=1", "AIza" + RANDOM[:35]),
    ("token {}", "ghp_" + RANDOM[:36]),
    ("slack {}", "xoxb-" + "1234567890-" + RANDOM),
    ("jwt {}", "eyJ" + f"hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.{RANDOM}"),
    ("curl -H 'Authorization: Bearer {}' host", RANDOM),
    ('{{"authorization": "Basic {}"}}', "dXNlcjpwYXNz"),
    ("x-api-key: {}", RANDOM),
    ("api-key: {}", RANDOM),
    ("\x1b[32m{}\x1b[0m", "sk-ant-" + f"api03-{RANDOM}"),
    ("?next=key%3D{}", "sk-ant-" + f"api03-{RANDOM}"),
    ('Header.Set("Authorization", "Bearer {}")', "9fceb02d0ae598e95dc970b74767f19372d61af8"),
    ("Authorization: ApiKey {}", RANDOM),
    ("Authorization: {}", RANDOM),
    ('"SessionToken": "{}"', RANDOM * 2),
    ("https://{}@git.example/repo", RANDOM),
    ("mysql://root:{}@db.example", "SUPER_SECRET"),
    ("postgres://shop:{}@db.example/shop", "hunter2"),
    ("redis://:{}@db.example", "p@ss!word"),
    ("before {} after", f"{BEGIN}\n{KEY_BODY}\n{END}"),
    ("cut short: {}", f"{BEGIN}\n{KEY_BODY}"),
    ("     1→{}", f"{BEGIN}\n     2→{RANDOM}\n     3→{END}"),
    ("id {} ", "AKIA" + "QWZKALWBXCDVBENM"),
    ("{}", "ya29." + f"c.{RANDOM}"),
    ("{}", "glrt" + f"-t1_{RANDOM}.01.0a1b2c3d4"),
    ("az login -u app -p {} --tenant t", "ab.8" + f"Q~{RANDOM[:30]}~_-a"),
    ("aws configure set aws_secret_access_key {}", f"{RANDOM[:20]}/+{RANDOM[22:]}"),
    ('"clientSecret": "{}"', f"{RANDOM[:12]}:?]@=*{RANDOM[-12:]}"),
    ("TURNLENS_TOKEN={} turnlens serve", "correct-horse-battery-staple"),
    ("export ANTHROPIC_AUTH_TOKEN='{}'", "sk-" + "1234abcd"),
    ("map[Authorization:[Bearer {}]]", RANDOM),
    ("Authorization:  Bearer  {}", f"12|{RANDOM}"),
    ("'Authorization' => 'Basic {}'", "dXNlcjpwYXNz"),
    ("auth = 'Bearer {}'", RANDOM),
    ("secret: api_key_of_the_service_token: {}", RANDOM),
    ("smtp://ann@example.com:{}@mail.example:587", "hunter2"),
    ("postgres://shop:{}@db.example", "123#pass?word"),
    ("https://shop:{}@db.example", "#hunter2"),
    ('secret = "postgres://shop:{}@db.example/shop"', "hunter2"),
    ("pageToken=1 api_key={}", RANDOM),
    ("keys/a.pem:1:{}", f"{BEGIN}\nkeys/a.pem-2-{RANDOM}\nkeys/a.pem-3-Ab==\nkeys/a.pem:4:{END}"),
    ("# {}\nprint(1)", f"{BEGIN}\n# {RANDOM}\n# {RANDOM[::-1]}"),
    ("{}", f"{BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n{KEY_BODY}\n{END}"),
    ("tail:\n{}\ndone", f"{RANDOM * 2}\n{RANDOM}\n{END}"),
    ("key = {}", f"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC{RANDOM}\n{RANDOM}"),
    ("client-key-data: {}", f"LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVkt{RANDOM}"),
    ("postgres://shop:{}@db.example/shop", "pa/ss+w0rd"),
    ("https://shop:{}@git.example/a/b@v1", "wJalr/K7MDENG/bPx"),
    ("amqp://shop:{}@mq.example", "/Zq9:w/x"),
    ("DB_PASSWORD={} make run", "Summer2024!x"),
    ("DB_PASSWORD_PROD={}", "Summer2024!x"),
    ("postgres://shop:{}@db.example/shop", "p@ss/w0rd"),
    ("postgres://shop:{}@db.example/shop", "1234/abc"),
    ("postgres://shop:{}@db.example/shop", "$ecret2024!"),
    ("postgres://shop:{}@db.example/shop", "@Summer24"),
    ("postgres://shop:{}@db/${{NAME}}@b", "hunter2"),
    ("密码: {}", "Summer2024!x"),
    ("数据库密码\N{FULLWIDTH COLON}{}。然后登录", "Summer2024!x"),
    ("密码是{}", "hunter22"),
    ("口令为 {}", "hunter22"),
    ('{{"密码": "{}"}}', "letmein"),
    ("curl -s -u bob:{} https://example.com", "S3cret99"),
    ("DB_PASSWORD={}", "a&b;c(d)e\\f"),
    ("PGPASSWORD={} psql", "sunshine"),
    ("JWT_SECRET={}\nPORT=80", "my.little.secret"),
    ("SMTP_PASS='{}'", "$ecret 12 wörds"),
    ("db:\n  password: {}\n  host: db", "postgres"),
    ("password: {} # Rotate it", "MonkeyBusiness"),
    ("[db]\npassword = {}\n", "john.doe1984"),
    ('connect(user="shop", password="{}")', "correct horse battery"),
    ('{{"password": "{}", "user": "shop"}}', 'pa\\"ss\\\\'),
    ('passphrase: str = "{}"', "sunshine"),
    ('if (password === "{}")', "sunshine"),
    ("Server=db;Pwd={};User Id=shop", "sunshine"),
    ("/login?password={}&next=1", "p%40ss"),
    ("mysql --password {} -h db", "sunshine"),
    ("ALTER ROLE shop PASSWORD '{}';", "sunshine"),
    ("<password>{}</password>", "sunshine"),
    ("- name: DB_PASSWORD\n  value: {}", "sunshine"),
    ("${{DB_PASSWORD:-{}}}", "sunshine"),
    ("The password is {}.", "hunter2"),
    ("machine git.example login ann password {}", "hunter2"),
    ('"password": ["{}"]', RANDOM),
]
NAMES = ["AWS_SECRET_ACCESS_KEY", "x-api-key", "Authorization", "AZURE_CLIENT_SECRET", "TURNLENS_TOKEN", "authToken"]
SETTINGS = [
    "NAME=VALUE",
    "NAME  VALUE",
    "NAME:\tVALUE",
    "ENV NAME VALUE",
    'os.environ["NAME"] = "VALUE"',
    "os.getenv('NAME', 'VALUE')",
    "process.env.NAME ?? `VALUE`",
    "'NAME' => 'VALUE',",
    '"NAME": ["VALUE"]',
    '"NAME": [\n    "VALUE"\n]',
    'NAME: str = "VALUE"',
    'NAME := []string{"VALUE"}',
    "${NAME:-VALUE}",
    "<NAME>VALUE</NAME>",
    '<add key="NAME" value="VALUE"/>',
    '{"name": "NAME", "value": "VALUE"}',
    "- name: NAME\r\n  value: VALUE",
    "| NAME | VALUE |",
    "The NAME is VALUE.",
]


@pytest.mark.parametrize(("setting", "secret"), SECRETS)
def test_a_credential_is_masked_and_what_surrounds_it_is_kept(setting, secret):
    assert Masker().mask(setting.format(secret)) == setting.format(MASK)


@pytest.mark.parametrize(("setting", "secret"), SECRETS)
def test_tool_arguments_are_still_json_once_masked(setting, secret):
    masked = Masker().mask(json.dumps({"content": setting.format(secret)}, ensure_ascii=False))
    assert json.loads(masked) == {"content": setting.format(MASK)}


@pytest.mark.parametrize(
    "text",
    [
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "sha512-" + RANDOM * 2 + "==",
        "550e8400-e29b-41d4-a716-446655440000",
        "task-management-dashboard-with-a-long-name risk-assessment-for-the-whole-project",
        'headers = {"Authorization": f"Bearer {token}"}',
        "Authorization: Bearer $TOKEN",
        "Authorization: Bearer YOUR_API_TOKEN",
        "postgres://user:${PASSWORD}@db/shop",
        "http://localhost:8080/a@b and git@example.com:team/repo.git",
        "password = input()",
        "http://localhost:3000?email=user@example.com",
        "docker://node:20@sha256:9fceb02d",
        "postgres://%s:%s@host",
        "postgres://a:$DB_PASS@db postgres://a:{quote(pw)}@db postgres://a:<pw>@db postgres://a:[YOUR-PW]@db",
        "ssh://git@forge:2222/team/shop@v1 docker://registry:5000/shop@latest http://app:{port}?to=ann@example.com",
        "密码\N{FULLWIDTH COLON}不能为空 | 密码 | varchar(64) | 密码: bcrypt 加密 密码是 sha256 哈希",
        '{"密码": "请输入密码"}',
        "Authorization: Basic authentication is required",
        "authorization: token validation failed",
        "Authorization: Bearer access_token",
        "authorization: createAuthorizationHeaderValue",
        f'if line.startswith("{BEGIN}"):',
        f'pem.replace("{BEGIN}", "").replaceAllLineSeparators().replace("{END}", "")',
        "http://localhost:3000#user@example.com",
        '{"authorization", "proxy-authorization"}',
        "apiKey: process.env.ANTHROPIC_API_KEY",
        "token = base64.urlsafe_b64encode(data)",
        "secret: projects/shop/secrets/database-url",
        "API_KEY=\nS3_BUCKET_NAME_PRODUCTION=shop",
        "ANTHROPIC_AUTH_TOKEN=your-token-here",
        "TURNLENS_TOKEN protects the server",
        "api_key = sk-" + "x" * 30,
        f'"nextPageToken": "{RANDOM}"',
        '["token", 12345678901234567890, "password", 12345678, "password:", 1234, "password=", "x"]',
        "https://registry.example:4873/@shop/ui ssh://git@example.com:team/shop@v1 file://C:/Users/ann@work",
        "postgres://db:5432/shop?user=ann@example.com http://[::1]:80/a@b https://a.example,https://b.example/@ann",
        "DB_PASSWORD=$DB_PASS DB_PASSWORD=${X} DB_PASSWORD=$(cat file) DB_PASSWORD=%PASS% DB_PASSWORD= make",
        "DB_PASSWORD=<password> DB_PASSWORD=your_password DB_PASSWORD=... GH_TOKEN=ghp_xxx DB_PASSWORD=/run/secrets/db",
        'DB_PASSWORD=os.getenv("DB_PASSWORD")\npassword = args[1]\npassword = new_password\npassword = cfg.db.pw',
        "connect(password=pw, user=user) login(password=password1) Auth{Password: token}",
        "password: string;\npassword: SecretStr\npassword: Optional[str] = None\npassword: z.string().min(8),",
        'print("password: " + password + "!") input("Password: ") log("password=%s", password)',
        '{"password": "", "db_password": null, "showPassword": true, "newPassword": "Enter a password"}',
        "The password is stored as a hash. Password: the one you chose. Use --password to give the password base64",
        "cat: /etc/passwd: denied\nPWD=/srv/shop\nCOST_PER_TOKEN = 0.000003",
        "postgres://shop:[masked]@db.example Authorization: Bearer [masked] TURNLENS_TOKEN=[masked]",
    ],
)
def test_ordinary_code_and_hashes_are_left_alone(text):
    masker = Masker()
    assert (masker.mask(text), masker.secrets) == (text, set())


def test_a_credential_counts_once_however_often_it_occurs():
    masker = Masker()
    masker.mask(f"sk-{RANDOM} sk-{RANDOM} ghp_{RANDOM}")
    assert len(masker.secrets) == 2


def nested(text, depth):
    for _ in range(depth):
        text = json.dumps({"content": text})
    return text


@pytest.mark.parametrize("setting", SETTINGS)
def test_any_known_name_goes_with_any_separator(setting):
    for name in NAMES:
        named = setting.replace("NAME", name)
        for depth in range(3):
            text, expected = (nested(named.replace("VALUE", value), depth) for value in (RANDOM, MASK))
            assert Masker().mask(text) == expected


@pytest.mark.parametrize("line", ['"{}\\n" +', '  "{}",', "'{}',", "> {}", " * {}", "// {}", "+{}", "a/b.pem:7:{}"])
def test_a_private_key_is_masked_whatever_stands_around_its_lines(line):
    lines = [BEGIN, RANDOM, RANDOM[::-1], "Zq9w==", END]
    for depth in range(3):
        masker = Masker()
        masked = masker.mask(nested("\n".join(["before", *map(line.format, lines), "after"]), depth))
        for _ in range(depth):
            masked = json.loads(masked)["content"]
        assert [each for each in lines if each in masked] == []
        assert (masked[:6], masked[-5:], len(masker.secrets)) == ("before", "after", 1)


@pytest.mark.parametrize(("name", "number"), [("password", 123456), ("token", 12345678901234567890)])
def test_a_number_in_json_becomes_a_masked_string(name, number):
    for depth in range(3):
        text, expected = (nested(json.dumps({name: value, "port": 5432}), depth) for value in (number, MASK))
        assert Masker().mask(text) == expected


def test_random_credentials_are_not_taken_for_words():
    chance = random.Random(1)
    for _ in range(500):
        key_id = "AKIA" + "".join(chance.choices(string.ascii_uppercase + "234567", k=16))
        secret = "".join(chance.choices(string.ascii_letters + string.digits + "+/", k=40))
        assert Masker().mask(f"{key_id} secret_access_key {secret}") == f"{MASK} secret_access_key {MASK}"


def test_any_mixture_stays_json_and_masking_it_again_changes_nothing():
    chance = random.Random(2)
    pieces = [secret for _, secret in SECRETS] + [setting.format(secret) for setting, secret in SECRETS]
    pieces += [BEGIN, END, MASK, f"pm_{RANDOM}", f"8_{RANDOM}", "Bearer ", "://", *NAMES, *"\n\r\t\\\"' :=,@/é→"] * 3
    pieces += ["password", "DB_PASSWORD=", "password: ", "hunter2", "1234"] * 6

    def text():
        return "".join(chance.choices(pieces, k=chance.randint(1, 6)))

    for _ in range(1500):
        document = [{text(): chance.choice([text(), 10**20, -1.5e300, None])}, text(), 10**20, True, text()]
        masked = Masker().mask(
            json.dumps(document, ensure_ascii=chance.random() < 0.5, indent=chance.choice([None, 1]))
        )
        assert json.loads(masked)[2:4] == [10**20, True]
        again = Masker()
        assert (again.mask(masked), again.secrets) == (masked, set())


@pytest.mark.parametrize(
    "unit",
    [
        "token=",
        "secret|",
        "your-token-",
        "sk-ant-",
        "token: some_long_variable_name ",
        "password=$PASS ",
        "http://a:80/b@c",
    ],
)
def test_harmless_values_are_not_read_over_and_over(unit, monkeypatch):
    search, matched = patterns._SEARCH.search, []

    class Counting:
        def search(self, data, position):
            if match := search(data, position):
                matched.append(len(match[0]))
            return match

    monkeypatch.setattr(patterns, "_SEARCH", Counting())
    text = f'secret="{unit * 2000}"'
    Masker().mask(text)
    assert 0 < sum(matched) <= 3 * len(text)
