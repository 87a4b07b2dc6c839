from django.urls import URLPattern

app_name = "computer"
urlpatterns: list[URLPattern] = []
