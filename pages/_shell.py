"""What surrounds every page: its look, the menu, and the handling of bad input."""

import streamlit as st

from core.errors import InputError
from pages.shared import text, warmup
from pages.shared.labs import FOLDER, LABS

home = st.Page(FOLDER / "home.py", title="Home", default=True)
menu = {"": [home, st.Page(FOLDER / "upload.py", title="Your data", url_path="upload")]}
for lab in LABS.values():
    menu[lab.title] = [
        st.Page(lab.script(name), title=title, url_path=lab.address(name))
        for name, title in lab.pages.items()
    ]
page = st.navigation(menu, position="top")

st.set_page_config(f"{page.title} · Sadna", str(FOLDER / "art" / "icon.svg"), layout="wide")
st.logo(str(FOLDER / "art" / "icon.svg"))
st.html(FOLDER / "shared" / "style.css")

if page.url_path:
    warmup.load("pages.shared.data")
if (lab_name := page.url_path.partition("-")[0]) in LABS:
    warmup.load(f"core.{lab_name}")

try:
    page.run()
except InputError as error:
    st.error(text.escape(error), icon=":material/error:")

siblings = next(pages for pages in menu.values() if page in pages)
if lab_name in LABS and page is not siblings[-1]:
    following = siblings[siblings.index(page) + 1]
    label = f"Next: {following.title}"
    st.page_link(following, label=label, icon=":material/arrow_forward:", icon_position="right")
