closed: v1-5f124b9dba47be6fb5145e11
