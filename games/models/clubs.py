"""Private groups, such as a family or a class."""

from django.db import models


class Club(models.Model):
    name = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.name
