import pytest

from turnlens.analysis.tool_errors import error_kind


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
