"""The Streamlit side of Sadna. Each page is a short script that reads like a recipe."""
