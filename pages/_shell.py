"""What surrounds every page: its look, the menu, and the handling of bad input."""

import streamlit as st

from core.errors import InputError
from core.progress import Stopped
from pages.shared import text, warmup
from pages.shared.labs import FOLDER, LABS

home = st.Page(FOLDER / "home.py", title="Home", default=True)
upload = st.Page(FOLDER / "upload.py", title="Your data", url_path="upload")
predict = st.Page(FOLDER / "predict.py", title="Saved models", url_path="predict")
menu = {"": [home, upload, predict]}
for lab in LABS.values():
    menu[lab.title] = [
        st.Page(lab.script(name), title=title, url_path=lab.address(name))
        for name, title in lab.pages.items()
    ]
menu["Workshop"] = [
    st.Page(FOLDER / "exercises.py", title="Exercises", url_path="exercises"),
    st.Page(FOLDER / "classroom.py", title="Run a class", url_path="class"),
]
page = st.navigation(menu, position="top")

st.set_page_config(f"{page.title} · Sadna", str(FOLDER / "art" / "icon.svg"), layout="wide")
st.logo(str(FOLDER / "art" / "icon.svg"))
st.html(FOLDER / "shared" / "style.css")

arrived = st.session_state.get("address") != page.url_path
st.session_state.update(address=page.url_path, record=None, brief=None)
lab_name = page.url_path.partition("-")[0]

if page is not home:
    warmup.load("pages.shared.lab_page", "pages.shared.data")
    from pages.shared import session

    session.note_visit(arrived)
try:
    if lab_name in LABS:
        warmup.load(f"core.{lab_name}")
        from pages.shared import lab_page

        siblings = menu[LABS[lab_name].title]
        lab_page.run(page, arrived, following=siblings[siblings.index(page) + 1 :])
    else:
        page.run()
except Stopped:
    pass  # the page already offers to start again
except InputError as error:
    st.error(text.escape(error), icon=":material/error:")
