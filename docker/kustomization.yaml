# From the project's top folder: kubectl apply -k docker
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: treasure-maze
resources:
  - kubernetes.yaml
images:
  # Put here the image that you have built and pushed.
  - name: treasure-maze
    newName: treasure-maze
    newTag: 2.0.0
# The map's name follows its contents, so a change to the file replaces the proxies one by one.
configMapGenerator:
  - name: proxy
    files: [haproxy.cfg]
