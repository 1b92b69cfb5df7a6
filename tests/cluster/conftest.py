import pytest
from lab import Lab


@pytest.fixture
def lab(tmp_path, request):
    return Lab(tmp_path, request.path.parent.name.replace("stability", "default"))
