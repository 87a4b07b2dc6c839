"""Password rules and the throttle on logging in."""

from datetime import timedelta

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"games.accounts.passwords.{rule}"}
    for rule in ("LongEnough", "NotOnlyDigits", "NotCommon", "NotTheName")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600

# By name and address together, so that one forgetful child locks out neither the household nor
# their own account on another network.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "games.accounts.throttle.name_tried"
AXES_CLIENT_IP_CALLABLE = "games.accounts.throttle.address_of"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "games.people.views.accounts.locked_out"
# Keep no lasting record of who logged in from where.
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
