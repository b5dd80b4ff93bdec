import pytest

from turnlens.analysis.tool_errors import error_kind, is_refusal


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("Command timed out after 2m 0s", "timeout"),
        ("The user doesn't want to proceed with this tool use.", "permission"),
        ("EACCES: permission denied, open '/etc/hosts'", "permission"),
        ("InputValidationError: The required parameter `file_path` is missing", "format"),
        ("Request failed with status code 503", "server"),
        ("Exit code 1\n2 tests failed", "other"),
        ("Cannot find name 'setTimeout'", "other"),
        ("plugins: timeout-2.1.0\nFAILED tests/test_permissions.py", "other"),
        ("! [rejected] main -> main (fetch first)", "other"),
        ("Exit code 1\n" + "." * 400 + "test_permission_denied" + "." * 400, "other"),
    ],
)
def test_the_kind_of_a_failure_is_read_from_its_ends(message, kind):
    assert error_kind(message) == kind


@pytest.mark.parametrize(
    ("message", "refused"),
    [
        ("[Request interrupted by user for tool use]", True),
        ("Permission for this tool use was denied. The tool use was rejected (eg. …). The user said:\nWhy?", True),
        ("The user rejected permission to use this specific tool call.", True),
        ('exec_command failed for `rm a`: CreateProcess { message: "Rejected(\\"rejected by user\\")" }', True),
        ('exec_command failed for `rm a`: CreateProcess { message: "Rejected(\\"blocked by policy\\")" }', False),
        ("Script failed\nOutput:\nScript error:\nexec command rejected by user", True),
        ("Exit code 1\nThe user doesn't want to proceed", False),
        ("Permission for this action was denied by a rule.", False),
    ],
)
def test_only_the_persons_no_is_a_refusal(message, refused):
    assert is_refusal(message) is refused
