"""Credentials are masked, and nothing else is. Every secret here is made up."""

import json

import pytest

from turnlens.analysis.masking import MASK, Masker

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
        "Authorization: Basic authentication is required",
        "authorization: token validation failed",
        "Authorization: Bearer access_token",
        "authorization: createAuthorizationHeaderValue",
        f'if line.startswith("{BEGIN}"):',
    ],
)
def test_ordinary_code_and_hashes_are_left_alone(text):
    assert Masker().mask(text) == text


def test_a_credential_counts_once_however_often_it_occurs():
    masker = Masker()
    masker.mask(f"sk-{RANDOM} sk-{RANDOM} ghp_{RANDOM}")
    assert len(masker.secrets) == 2
