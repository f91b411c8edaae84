from django.contrib import admin

from tests.web.bookshop.models import Author, Book

admin.site.register(Author)
admin.site.register(
    Book, list_display=["title", "author", "in_print"], list_filter=["in_print"], filter_horizontal=["topics"]
)
