"""pandas and scikit-learn change the process's warning filters for a moment, even in `.dtypes`.

Two threads that do so at once can leave the change behind. So our fits take turns at such calls.
"""

import threading

WARNING_FILTERS = threading.RLock()
