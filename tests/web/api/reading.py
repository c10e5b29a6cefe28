"""Reading the server's answers."""


def refusal(response):
    """The status and the code, having checked that the body is the error object and no more."""
    [(key, error)] = response.json().items()
    assert (key, sorted(error)) == ("error", ["code", "message"])
    return response.status_code, error["code"]


def message(response):
    return response.json()["error"]["message"].replace("\xa0", " ").replace("\u202f", " ")


def sheet(view, name):
    return next(character for character in view["characters"] if character["name"] == name)


def names(things):
    return [thing["name"] for thing in things]


def everything(seat):
    view = seat.get()
    pages = seat.get("/scenario") if view["seat"]["role"] == "gm" else None
    return view, seat.get("/log?limit=500"), pages
