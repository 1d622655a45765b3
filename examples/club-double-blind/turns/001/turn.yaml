revision: 2
closed: v2-fdaa366c175dc775f0d226c2
