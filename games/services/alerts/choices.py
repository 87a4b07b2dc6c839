"""What a person has chosen, apart from where they are told."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import BadInput
from games.models import AlertSettings, ChildAlerts, Destination
from games.models.alerts import MAIL
from games.queries.alerts.destinations import settings_of, subscriptions
from games.queries.people.household import child_of
from games.services.site.write_locks import writing


@writing()
def answer_offer(user: User) -> None:
    """Tables offer alerts no more. The row stays locked, so one person's changes take turns."""
    AlertSettings.objects.update_or_create(user=user, defaults={"has_answered_offer": True})


@writing()
def direct_childs_alerts(guardian: User, child_id: int, choice: str) -> User:
    child = child_of(guardian, child_id)
    if choice not in ChildAlerts.values:
        raise BadInput(_("Pick where the alerts should go."))
    AlertSettings.objects.update_or_create(
        user=child, defaults={"child_alerts": choice, "has_answered_offer": False}
    )
    if choice != ChildAlerts.OWN_DEVICE:
        forget_devices(child)
    return child


@writing()
def stop(destination_id: int) -> None:
    Destination.objects.filter(pk=destination_id).delete()


@writing()
def forget_devices(user: User) -> None:
    """For a child whose device is taken away, or who becomes an account."""
    subscriptions(user).delete()


@writing()
def move_to_account(guest: User, account: User) -> None:
    """An address that the account has confirmed wins over the guest's."""
    if settings_of(guest).has_answered_offer:
        answer_offer(account)
    subscriptions(guest).update(user=account)
    addresses = Destination.objects.filter(service=MAIL)
    if not addresses.filter(user=account, is_confirmed=True).exists():
        if addresses.filter(user=guest).exists():
            addresses.filter(user=account).delete()
        addresses.filter(user=guest).update(user=account)
    Destination.objects.filter(user=guest).delete()
