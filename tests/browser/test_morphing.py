"""A morph may move anything with an id: it sets it aside, removes what was around it, and puts it back."""

MOVE = """async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    document.body.insertAdjacentHTML("beforeend", `
        <p id="was"><input list="names"><datalist id="names"><option value="Fight"></option></datalist></p>
        <p id="now"></p><p id="aside" hidden></p>`);
    await frame();
    const list = names;
    aside.moveBefore(list, null);
    was.remove();
    now.moveBefore(list, null);
    await frame();
    return list.parentElement.id;
}"""


def test_a_list_of_suggestions_can_move_as_its_field_goes(new_page):
    page = new_page()
    page.goto("/")
    page.evaluate(
        "import(new URL('requests.js', document.querySelector('script[type=module]').src)).then(() => 0)"
    )

    assert page.evaluate(MOVE) == "now"
