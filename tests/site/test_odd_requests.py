import pytest

from tests.site.support import Visitor


def multipart(*fields):
    parts = [
        f"--B\r\nContent-Disposition: form-data; {name}\r\n\r\n{value}\r\n"
        for name, value in fields
    ]
    return "".join(parts) + "--B--\r\n"


@pytest.mark.parametrize(
    ("parameter", "name", "status"),
    [
        ("charset=UTF8", 'name="username"', 200),
        ("charset=utf-7", 'name="username"', 400),
        ("charset=hex", 'name="username"', 400),
        ("charset*=nonsense''%41", 'name="username"', 400),
        ("charset*=utf-8''%00", 'name="username"', 400),
    ],
)
def test_a_form_is_read_only_as_utf8(server, parameter, name, status):
    visitor = Visitor(server)
    visitor.get("/")
    token = ('name="csrfmiddlewaretoken"', visitor.cookies["csrftoken"].value)
    kind = f"multipart/form-data; boundary=B; {parameter}"
    body = multipart(token, (name, "a+2AA-"))
    response = visitor.request("POST", "/accounts/signup/?a=b", body, Content_Type=kind)
    assert response.status == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": "sessionid=\xff\xfe"},
        {"Host": "\xff"},
        {"Upgrade": "websocket"},
        {"Upgrade": "websocket", "Connection": "Upgrade", "X_Odd": "\xff"},
        {"Daphne_Root_Path": "\xff"},
        {"If_None_Match": '"\xff'},
    ],
)
def test_odd_headers_are_no_server_error(server, headers):
    for path in ("/", "/%ff%00/", "/healthz", "/static/games/css/site/all.css"):
        assert Visitor(server).get(path, **headers).status < 500, path
