from bundle.prepare import prepare

prepare()
