"""What happens to alerts."""

from django.dispatch import Signal

alert_tried = Signal()  # is_mail, outcome. Sent on the event loop, for metrics
