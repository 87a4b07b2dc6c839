from tests.admin.conftest import admin, mod, root  # noqa: F401
from tests.site.conftest import new_site, postgresql, site  # noqa: F401
