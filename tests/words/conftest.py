import pytest

import gpu_hangman as gh
from gpu_hangman.wording import as_flag, naming


@pytest.fixture(autouse=True)
def options_are_named_as_flags():
    """Most people meet the reader through the command, so these tests read its messages."""
    before = naming.set(as_flag)
    yield
    naming.reset(before)


@pytest.fixture
def write(tmp_path):
    """Write text as UTF-8, or bytes as they are, and give the path."""

    def write_file(content, name="list.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def read(write):
    """The words that some file content gives."""
    return lambda content, name="list.txt", **options: list(
        gh.load_words(write(content, name), **options)
    )


@pytest.fixture
def refusal(write):
    """The message with which some file content is refused."""

    def message(content, name="list.txt", **options):
        with pytest.raises(gh.InputError) as caught:
            gh.load_words(write(content, name), **options)
        assert str(caught.value).count("\n") <= 1
        return str(caught.value)

    return message
